"""Estimating the parameters. `bnwsd.train` and `bnwsd.adapt` are in `folder`."""
