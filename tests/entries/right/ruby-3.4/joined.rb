#!ruby3.4 -rjson -n0
print JSON.parse(`echo '#$_'|unscramble`.to_json)
