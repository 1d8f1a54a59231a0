"""Runs an ONNX model with ONNX Runtime on the CPU, then as a TensorRT engine on each GPU, which must agree with it."""

import json
import statistics
import time

import numpy
import onnx
import onnxruntime
from harness import CONTEXT, VERDICTS, Failed, check, check_on_gpus, expect
from resnet import resnet50

MYPY = False
if MYPY:
    from typing import Any, Callable, Dict, List, Optional

USUAL_BATCH = 41
LEAST_RUNS, SECONDS = 3, 3
# The largest difference allowed, as a share of the output's largest value.
TOLERANCE, HALF_TOLERANCE = 1e-3, 2e-2


class Bench:
    def __init__(self):
        # type: () -> None
        self.inputs = {}  # type: Dict[str, Any]
        self.reference = {}  # type: Dict[str, Any]
        self.measured = {}  # type: Dict[Optional[int], Dict[str, Any]]

    def prepare(self):
        # type: () -> str
        model = onnx.load(CONTEXT["model"]) if CONTEXT["model"] else resnet50()
        # Old exporters list the weights among the inputs.
        weights = {weight.name for weight in model.graph.initializer}
        fed = [value for value in model.graph.input if value.name not in weights]
        expect(fed, "the model has no input")
        unknown = sorted(set(CONTEXT["shapes"]) - {value.name for value in fed})
        expect(not unknown, "the model has no input {}, only {}".format(unknown, [value.name for value in fed]))
        first = fed[0].type.tensor_type.shape.dim
        self.own_batch = max(first[0].dim_value, 0) if first else 1
        self.batch = CONTEXT["batch"] or self.own_batch or USUAL_BATCH
        random = numpy.random.RandomState(0)
        for value in fed:
            self.inputs[value.name] = sample(value, self.batch, random)
        del model.graph.value_info[:]
        for value in model.graph.output:
            for dimension in value.type.tensor_type.shape.dim:
                dimension.Clear()
        self.model = model.SerializeToString()
        self.half = any(weight.data_type == onnx.TensorProto.FLOAT16 for weight in model.graph.initializer)
        return ", ".join("{} {}".format(name, "x".join(map(str, x.shape))) for name, x in self.inputs.items())

    def on_cpu(self):
        # type: () -> str
        onnxruntime.set_default_logger_severity(4)
        try:
            session = onnxruntime.InferenceSession(self.model, providers=["CPUExecutionProvider"])
            names = [output.name for output in session.get_outputs()]
            self.reference = dict(zip(names, session.run(None, self.inputs)))
        except Exception as error:
            if self.own_batch not in (0, self.batch):
                raise Failed("the model's batch is fixed: give --batch {}. {}".format(self.own_batch, error)) from None
            raise
        for name, values in self.reference.items():
            expect(isinstance(values, numpy.ndarray), "the output {} is not a tensor".format(name))
            expect(numpy.isfinite(values).all(), "the output {} is not finite on random input".format(name))
        return self.measure(None, "ONNX Runtime " + onnxruntime.__version__, lambda: session.run(None, self.inputs))

    def on_gpu(self, gpu):
        # type: (int) -> str
        import tensorrt
        from engines import LOGGER, Engine

        engine = Engine(gpu)
        tensorrt.init_libnvinfer_plugins(LOGGER, "")
        parser = tensorrt.OnnxParser(engine.network, LOGGER)
        parsed = parser.parse(self.model)
        expect(parsed, "; ".join(str(parser.get_error(index)) for index in range(parser.num_errors)))
        engine.build()
        engine.load(self.inputs)
        engine.run()
        worst = max(self.compare(name, engine.result(name)) for name in self.reference)
        shown = self.measure(gpu, "TensorRT " + tensorrt.__version__, engine.run)
        self.measured[gpu]["difference"] = worst
        return "{}; differs from ONNX Runtime by {:.1g} of the largest value".format(shown, worst)

    def compare(self, name, found):
        # type: (str, Any) -> float
        right = self.reference[name].astype("float64")
        expect(found.shape == right.shape, "{} has the shape {}, not {}".format(name, found.shape, right.shape))
        share = float(numpy.abs(found - right).max() / (numpy.abs(right).max() or 1))
        allowed = HALF_TOLERANCE if self.half else TOLERANCE
        # NaN fails the comparison.
        expect(share <= allowed, "{} differs from ONNX Runtime's by {:.2g} of its largest value".format(name, share))
        return share

    def measure(self, gpu, runtime, run):
        # type: (Optional[int], str, Callable[[], object]) -> str
        """Time the runs. The one that was compared has warmed it up."""
        times, end = [], time.perf_counter() + SECONDS  # type: List[float], float
        while len(times) < LEAST_RUNS or time.perf_counter() < end:
            start = time.perf_counter()
            run()
            times.append(time.perf_counter() - start)
        median = statistics.median(times)
        figures = {"runtime": runtime, "batch": self.batch, "runs": len(times), "latency_ms": 1000 * median}
        self.measured[gpu] = dict(figures, images_per_second=self.batch / median)
        return (
            "{runtime}, batch {batch}: {latency_ms:,.2f} ms, {images_per_second:,.1f} images a second "
            "(median of {runs:,} runs)".format(**self.measured[gpu])
        )

    def add_figures(self):
        # type: () -> None
        with open(VERDICTS) as file:
            verdicts = [json.loads(line) for line in file]
        with open(VERDICTS, "w") as file:
            for verdict in verdicts:
                if verdict["name"] == "bench" and verdict["status"] == "passed":
                    verdict["measured"] = self.measured[verdict.get("gpu")]
                file.write(json.dumps(verdict) + "\n")


def sample(value, batch, random):
    # type: (Any, int, Any) -> Any
    """Fix the input's shape in the model, and return random data for it."""
    tensor = value.type.tensor_type
    expect(value.type.HasField("tensor_type"), "the input {} is not a tensor".format(value.name))
    own = [dimension.dim_value for dimension in tensor.shape.dim]
    shape = [batch, *CONTEXT["shapes"].get(value.name, own[1:])] if own else []
    expect(len(shape) == len(own), "{} has {} sizes after the batch".format(value.name, len(own) - 1))
    example = "x".join(str(size) if size > 0 else "N" for size in shape[1:])
    expect(min(shape, default=1) > 0, "the model leaves a size open: give --shape {}={}".format(value.name, example))
    for dimension, size in zip(tensor.shape.dim, shape):
        dimension.dim_value = size
    kind = numpy.dtype(onnx.helper.tensor_dtype_to_np_dtype(tensor.elem_type))
    if kind.kind != "f":
        # Valid as an index and as a mask.
        return numpy.ones(shape, kind)
    # Each image has a brightness of its own: noise alone averages out, and two swapped images would look right.
    return numpy.asarray(random.normal(size=shape) + random.normal(size=shape[:2] + [1] * len(shape[2:])), kind)


def count_gpus():
    # type: () -> int
    import engines

    return engines.count_gpus()


bench = Bench()
if check("model", bench.prepare) and check("bench", bench.on_cpu):
    check_on_gpus("bench", bench.on_gpu, count_gpus)
    bench.add_figures()
