#![allow(unused)]
fn main(){u8::try_from(1);std::process::Command::new("unscramble").status();}
