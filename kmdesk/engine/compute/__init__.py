"""Kernels, threads and vectors."""
