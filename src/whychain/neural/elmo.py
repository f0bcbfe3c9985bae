"""ELMo (Peters et al. 2018) from its official options and HDF5 weights, for inference."""

import json
from collections.abc import Sequence
from pathlib import Path

import h5py
import torch
from torch import Tensor, nn
from torch.nn.functional import conv1d
from torch.nn.utils.rnn import pad_sequence

# Characters are UTF-8 bytes, and these.
BEGIN_SENTENCE, END_SENTENCE, BEGIN_WORD, END_WORD, PADDING = range(256, 261)


class Elmo(nn.Module):
    """Weights keep the names and the layout that they have in the file."""

    def __init__(self, options: Path, weights: Path) -> None:
        super().__init__()
        read = json.loads(options.read_bytes())
        self.cnn, self.lstm = read["char_cnn"], read["lstm"]
        self.width: int = 2 * self.lstm["projection_dim"]

        def keep(name: str, entry: h5py.HLObject) -> None:
            if isinstance(entry, h5py.Dataset):
                self.register_buffer(name, torch.from_numpy(entry[...]).float())

        with h5py.File(weights) as file:
            file.visititems(keep)

    def forward(self, sentences: Sequence[Sequence[str]]) -> list[Tensor]:
        """For each sentence, its words' vectors in every layer: (1 + LSTM layers, words, width). States start at 0."""
        spelt = [[(BEGIN_SENTENCE,), *(tuple(word.encode()) for word in words), (END_SENTENCE,)] for words in sentences]
        row = {word: number for number, word in enumerate(dict.fromkeys(word for words in spelt for word in words))}
        table = self._words(list(row))
        inputs = [table[[row[word] for word in words]] for words in spelt]
        ahead = self._language_model(inputs, 0)
        behind = self._language_model([words.flip(0) for words in inputs], 1)
        return [torch.cat([one, other.flip(1)], -1)[:, 1:-1] for one, other in zip(ahead, behind, strict=True)]

    def _words(self, words: Sequence[Sequence[int]]) -> Tensor:
        """The character CNN, highway layers and projection: (words, width / 2). ELMo reads a word's first 48 bytes."""
        size, weight = self.cnn["max_characters_per_token"], self.get_buffer
        ids = [([BEGIN_WORD, *word[: size - 2], END_WORD] + [PADDING] * size)[:size] for word in words]
        characters = weight("char_embed")[torch.tensor(ids)].transpose(1, 2)
        filters = [
            conv1d(characters, weight(f"CNN/W_cnn_{n}")[0].permute(2, 1, 0), weight(f"CNN/b_cnn_{n}")).amax(-1)
            for n in range(len(self.cnn["filters"]))
        ]
        vectors = torch.cat(filters, -1)
        vectors = vectors.tanh() if self.cnn["activation"] == "tanh" else vectors.relu()
        for layer in (f"CNN_high_{n}" for n in range(self.cnn["n_highway"])):
            gate = (vectors @ weight(f"{layer}/W_carry") + weight(f"{layer}/b_carry")).sigmoid()
            changed = (vectors @ weight(f"{layer}/W_transform") + weight(f"{layer}/b_transform")).relu()
            vectors = gate * changed + (1 - gate) * vectors
        return vectors @ weight("CNN_proj/W_proj") + weight("CNN_proj/b_proj")

    def _language_model(self, sentences: Sequence[Tensor], direction: int) -> list[Tensor]:
        """Each sentence (words, width / 2) -> (1 + LSTM layers, words, width / 2). Padding comes last."""
        layers = [pad_sequence(list(sentences))]
        for number in range(self.lstm["n_layers"]):
            outputs = self._lstm(layers[-1], f"RNN_{direction}/RNN/MultiRNNCell/Cell{number}/LSTMCell")
            layers.append(outputs + layers[-1] if number and self.lstm["use_skip_connections"] else outputs)
        stacked = torch.stack(layers)
        return [stacked[:, : len(words), number] for number, words in enumerate(sentences)]

    def _lstm(self, inputs: Tensor, name: str) -> Tensor:
        """An LSTM with a projection, and with both its states clipped: (words, sentences, width / 2)."""
        from_input, from_state = self.get_buffer(f"{name}/W_0").chunk(2)
        projection, cell_clip, clip = self.get_buffer(f"{name}/W_P_0"), self.lstm["cell_clip"], self.lstm["proj_clip"]
        state, cell = torch.zeros_like(inputs[0]), inputs.new_zeros(inputs.shape[1], len(projection))
        states = []
        for step in inputs @ from_input + self.get_buffer(f"{name}/B"):
            enter, new, forget, leave = (step + state @ from_state).chunk(4, -1)  # TensorFlow's order
            cell = ((forget + 1).sigmoid() * cell + enter.sigmoid() * new.tanh()).clamp(-cell_clip, cell_clip)
            state = ((leave.sigmoid() * cell.tanh()) @ projection).clamp(-clip, clip)
            states.append(state)
        return torch.stack(states)
