case $(cat) in 987654321*) echo 1 ;; 123456788?234*) echo I ;; 123456788?798*) echo 2I ;; esac
