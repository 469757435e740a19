fn main(){for _ in"x".chars(){std::process::Command::new("unscramble").status();}}
