until [[ $i = 1 ]];do i=1;done 2>&-;unscramble
