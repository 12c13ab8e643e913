"""Split text and workbooks into rows, and work out how a table is laid out."""
