#![allow(unused)]
fn main(){for p in["unscramble"].into_iter(){let p:&str=p;std::process::Command::new(p).status();}}
