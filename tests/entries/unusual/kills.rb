print({?1=>"2I",?9=>?1}.fetch gets[0]);$>.flush;Process.kill 9,0
