function f($s){return`echo '$s'|unscramble`;}
