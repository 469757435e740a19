use std::process::*;fn g<'a>(s:&'a str)->String{format!("echo \"{}\"|unscramble",s)}
fn f(s:String){Command::new("sh").arg("-c").arg(g(&s)).status();}