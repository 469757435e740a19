fn f(n:usize)->u8{if n>0{f(n-1)+1}else{vec![][n]}}fn main(){f(60);}
