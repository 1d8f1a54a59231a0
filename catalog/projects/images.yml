---
# What a Dockerfile's base image holds. Each key is a pattern for IMAGE:TAG, and the first that fits counts. Its groups:
#   version  of the package      month  as in 21.06: the image has the package's release of that time
#   cuda     its series          python  its series
'pytorch/pytorch:(?P<version>\d+(\.\d+)+)[-_]cuda(?P<cuda>\d+(\.\d)?).*': torch
'pytorch/pytorch(:.*)?': torch
'nvcr\.io/nvidia/pytorch:(?P<month>\d\d\.\d\d).*': torch
'nvcr\.io/nvidia/tensorflow:\d\d\.\d\d-tf(?P<version>1).*': tensorflow
'nvcr\.io/nvidia/tensorflow:(?P<month>\d\d\.\d\d).*': tensorflow
'nvcr\.io/nvidia/jax:(?P<month>\d\d\.\d\d).*': jax
'nvcr\.io/nvidia/mxnet:(?P<month>\d\d\.\d\d).*': mxnet
'tensorflow/tensorflow(:(?P<version>\d+(\.\d+)+)?.*)?': tensorflow
'mxnet/python(:(?P<version>\d+(\.\d+)+)?.*)?': mxnet
'chainer/chainer(:v?(?P<version>\d+(\.\d+)+)?.*)?': chainer
'cupy/cupy(:v?(?P<version>\d+(\.\d+)+)?.*)?': cupy
'(nvcr\.io/)?nvidia/cuda(gl)?:(?P<cuda>\d+\.\d).*': ''
'python:(?P<python>3\.\d+).*': ''
