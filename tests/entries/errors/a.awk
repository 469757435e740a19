{print 1/(NR-1)}
