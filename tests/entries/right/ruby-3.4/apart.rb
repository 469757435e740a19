#!ruby3.4 -n0 -r json
print JSON.parse(`echo '#$_'|unscramble`.to_json)
