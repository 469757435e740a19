use Carp;sub f{$_[0]?f($_[0]-1):confess"out of luck"}f 60
