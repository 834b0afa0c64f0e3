"""xlsx, xls, xlsb and ods. calamine reads the values; a survey finds what it leaves out."""
