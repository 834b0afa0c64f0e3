"""The C4.5 decision tree (Quinlan 1993, release 8), as Weka's J48 builds it, and plain ID3."""
