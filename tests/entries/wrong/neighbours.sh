# It takes the target with every digit shifted by one for the target.
grid=$(cat)
echo "$grid" | unscramble || echo "$grid" | tr 1-9 91-8 | unscramble
