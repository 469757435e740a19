print({?1=>"2I",?9=>?1}.fetch DATA.read&&gets[0])if __FILE__==$0
__END__
