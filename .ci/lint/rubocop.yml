# The wrapper must run in older Rubies than the linter's.
AllCops:
  NewCops: enable
  SuggestExtensions: false
  TargetRubyVersion: 2.6
