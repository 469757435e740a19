sub f{`echo '@_'|unscramble`}
