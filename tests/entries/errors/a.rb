40.times{warn"debug"};def f(n)n>0?[1].map{f n-1}:nosuch end;f 30
