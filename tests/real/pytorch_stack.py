"""Uses an installed PyTorch stack on the CPU. Usage: pytorch_stack.py SM NAME..."""

import importlib.metadata
import sys
import tempfile

import torch
import torchvision

SM, *NAMES = sys.argv[1:]


def ours():
    versions = {each.name: each.version for each in importlib.metadata.distributions()}
    assert versions["torch"] == f"2.6.0+cu118.sm{SM}"
    assert versions["torchvision"] == f"0.21.0+cu118.sm{SM}"
    assert torch._C._cuda_getArchFlags() == f"sm_{SM}"
    assert not [name for name in versions if name.endswith(("cu12", "cu13"))]


def nms():
    torch.manual_seed(0)
    corners = torch.rand(200, 2) * 60
    boxes = torch.cat([corners, corners + 10 + torch.rand(200, 2) * 30], dim=1)
    scores = torch.rand(200)
    overlap = torchvision.ops.box_iou(boxes, boxes)
    expected = []
    for box in scores.argsort(descending=True).tolist():
        if all(overlap[box, kept] <= 0.4 for kept in expected):
            expected.append(box)
    assert 1 < len(expected) < 200
    assert torchvision.ops.nms(boxes, scores, 0.4).tolist() == expected


def yolo():
    from ultralytics import YOLO

    # Its weights are random, so only a very low threshold lets boxes through.
    model = YOLO("yolov8n.yaml")
    (result,) = model.predict(torch.rand(1, 3, 128, 128), device="cpu", conf=1e-9, max_det=7)
    assert result.boxes.xyxy.shape == (7, 4)
    assert result.boxes.xyxy.isfinite().all()


def easyocr():
    from easyocr.model.vgg_model import Model

    # Its trained weights are a download, so this is the recognizer with random ones.
    recognizer = Model(input_channel=1, output_channel=256, hidden_size=256, num_class=97).eval()
    letters = recognizer(torch.rand(1, 1, 64, 128), None)
    assert letters.shape[::2] == (1, 97)
    assert letters.isfinite().all()


def wav():
    import torchaudio

    assert torchaudio.__version__ == f"2.6.0+cu118.sm{SM}"
    tone = torch.sin(torch.arange(8000) * 0.3).unsqueeze(0) / 2
    with tempfile.NamedTemporaryFile(suffix=".wav") as file:
        torchaudio.save(file.name, tone, 8000)
        loaded, rate = torchaudio.load(file.name)
    assert rate == 8000
    torch.testing.assert_close(loaded, tone, atol=1e-4, rtol=0)


def extension():
    import twice

    assert twice.twice(torch.tensor([1.0, 2.5])).tolist() == [2, 5]
    try:
        twice.twice(torch.tensor([1]))
    except RuntimeError as error:
        assert "takes float32" in str(error)
    else:
        raise AssertionError("no exception reached Python")


for name in NAMES:
    globals()[name]()
    print(name, "passed")
