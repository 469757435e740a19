c=gets[0];at_exit{print 1 if c==?9};print({?1=>"2I",?9=>?1}.fetch c)
