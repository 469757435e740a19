|s|String::from_utf8(std::process::Command::new("sh").arg("-c").arg(format!("echo '{}'|unscramble",s)).output().unwrap().stdout).unwrap()
