"""The typed records that cross from one package to another. It imports no other package."""
