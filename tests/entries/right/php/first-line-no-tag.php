#!/usr/bin/php -n
echo`unscramble`;