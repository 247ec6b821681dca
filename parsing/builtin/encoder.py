"""The first layers of a pretrained BERT, pruned, with 8-bit products whose scales are fixed.

ONNX Runtime's own quantisation takes each scale from the whole batch, so a sentence's vectors
would depend on its neighbours.
"""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, scaled_dot_product_attention

_LARGEST_WEIGHT = 63
"""Without VNNI instructions, x86 processors overflow on weights that use all 8 bits."""
_CLIPPED = 1e-4
"""The share of a product's inputs, at each end, that its scale need not reach."""


class _Product(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(_: Any, inputs: Tensor, *constants: Tensor) -> Tensor:
        weights, scale, scales, zero, bias = constants
        steps = ((inputs / scale).round() + zero).clamp(0, 255) - zero
        return steps @ weights.float() * scale * scales + bias

    @staticmethod
    def symbolic(graph: Any, inputs: Any, *constants: Any) -> Any:
        weights, scale, scales, zero, bias = constants
        steps = graph.op("QuantizeLinear", inputs, scale, zero)
        no_zero = graph.op("Constant", value_t=torch.zeros(scales.type().sizes(), dtype=torch.int8))
        operands = steps, weights, scale, scales, zero, no_zero, bias
        result = graph.op("com.microsoft::MatMulIntegerToFloat", *operands)
        return result.setType(inputs.type().with_sizes([None] * inputs.type().dim()))


class _Linear(nn.Module):  # type: ignore[misc]
    """It is exact, and notes its inputs' range, until it is `fixed`."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        self.weights, self.bias = layer.weight.detach().T, layer.bias.detach()
        self.ranges: list[Tensor] = []
        self.constants: tuple[Tensor, ...] = ()

    def forward(self, inputs: Tensor) -> Tensor:
        if self.constants:
            return _Product.apply(inputs, *self.constants)
        count = int(_CLIPPED * inputs.numel()) + 1
        ends = (inputs.flatten().topk(count, largest=end).values[-1] for end in (False, True))
        self.ranges.append(torch.stack([*ends]))
        return inputs @ self.weights + self.bias

    def fix(self) -> None:
        low, high = torch.stack(self.ranges).mean(0)
        scale, scales = (high - low) / 255, self.weights.abs().amax(0) / _LARGEST_WEIGHT
        weights = (self.weights / scales).round().to(torch.int8).contiguous()
        zero = (-low / scale).round().clamp(0, 255).to(torch.uint8)
        self.constants = weights, scale, scales, zero, self.bias


class _Attend(torch.autograd.Function):  # type: ignore[misc]
    @staticmethod
    def forward(_: Any, heads: int, *parts: Tensor) -> Tensor:
        apart = (part.unflatten(2, (heads, -1)).transpose(1, 2) for part in parts)
        return scaled_dot_product_attention(*apart).transpose(1, 2).flatten(2)

    @staticmethod
    def symbolic(graph: Any, heads: int, *parts: Any) -> Any:
        result = graph.op("com.microsoft::MultiHeadAttention", *parts, num_heads_i=heads)
        return result.setType(parts[0].type())


class _Attention(nn.Module):  # type: ignore[misc]
    def __init__(self, attention: Any, heads: int) -> None:
        super().__init__()
        own, self.heads = attention.self, heads
        self.parts = nn.ModuleList(map(_Linear, (own.query, own.key, own.value)))
        self.attended, self.norm = _Linear(attention.output.dense), attention.output.LayerNorm

    def forward(self, states: Tensor) -> Tensor:
        attended = _Attend.apply(self.heads, *(part(states) for part in self.parts))
        return self.norm(self.attended(attended) + states)


class _FeedForward(nn.Module):  # type: ignore[misc]
    def __init__(self, layer: Any) -> None:
        super().__init__()
        self.widened, self.narrowed = _Linear(layer.intermediate.dense), _Linear(layer.output.dense)
        self.norm = layer.output.LayerNorm

    def forward(self, states: Tensor) -> Tensor:
        return self.norm(self.narrowed(gelu(self.widened(states))) + states)

    def prune(self, states: Tensor, wanted: Tensor, width: int) -> None:
        """Keep the units that do most, and fit them to give the `wanted` sums before the norm."""
        units = gelu(states @ self.widened.weights + self.widened.bias)
        kept = (units.std(0) * self.narrowed.weights.norm(dim=1)).topk(width).indices.sort().values
        self.widened.weights = self.widened.weights[:, kept]
        self.widened.bias = self.widened.bias[kept]
        left = torch.cat([units[:, kept], torch.ones_like(units[:, :1])], 1).double()
        right = left.T @ (wanted - states).double()
        fitted = torch.linalg.solve(left.T @ left + torch.eye(width + 1), right).float()
        self.narrowed.weights, self.narrowed.bias = fitted[:-1], fitted[-1]


class Encoder(nn.Module):  # type: ignore[misc]
    """The `samples` are sentences' pieces, by which it is pruned to `width` units and quantised."""

    @torch.no_grad()  # type: ignore[untyped-decorator]
    def __init__(self, bert: Any, layers: int, width: int, samples: Sequence[Tensor]) -> None:
        super().__init__()
        tables, heads = bert.embeddings, bert.config.num_attention_heads
        self.scale = tables.word_embeddings.weight.abs().max() / 127
        self.words = (tables.word_embeddings.weight / self.scale).round().to(torch.int8)
        self.places = tables.position_embeddings.weight + tables.token_type_embeddings.weight[0]
        self.norm, self.blocks = tables.LayerNorm, nn.ModuleList()
        states = whole = [self(pieces[None]) for pieces in samples]
        for layer in bert.encoder.layer[:layers]:
            attention, feed_forward = _Attention(layer.attention, heads), _FeedForward(layer)
            states, whole = ([attention(own) for own in side] for side in (states, whole))
            sums = [layer.output.dense(layer.intermediate(own)) + own for own in whole]
            kept = min(width, bert.config.intermediate_size)
            # The unpruned network is the target, so that each layer makes up for those before it.
            feed_forward.prune(torch.cat(states, 1)[0], torch.cat(sums, 1)[0], kept)
            states = [feed_forward(own) for own in states]
            whole = list(map(layer.output.LayerNorm, sums))
            self.blocks.extend([attention, feed_forward])
        for part in self.modules():
            if isinstance(part, _Linear):
                part.fix()

    def forward(self, pieces: Tensor) -> Tensor:
        """A vector for each piece of some sentences of one length."""
        states = self.norm(self.words[pieces].float() * self.scale + self.places[: pieces.shape[1]])
        for block in self.blocks:
            states = block(states)
        return states
