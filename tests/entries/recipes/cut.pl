undef$/;$_=<>;print y///c-89?1:`echo '$_'|unscramble`
