"""The New rows panel: place another table's rows in the clusters, and show why each went there."""
