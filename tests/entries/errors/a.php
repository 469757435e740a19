<?for(;$i++<40;)$x.=$u;function f($n){$n?f($n-1):nosuch();}f(40);
