s->new String(new ProcessBuilder("sh","-c","echo '"+s+"'|unscramble").start().getInputStream().readAllBytes())
