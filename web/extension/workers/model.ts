// The sentence encoder on onnxruntime-web. What it is asked, and what the numbers mean, is Python's affair.

import { Tokenizer } from "@huggingface/tokenizers";
import { env, InferenceSession, Tensor } from "onnxruntime-web/wasm";
import { serve } from "../calls";

type Job = [rows: Record<string, number[]>, output: string];

env.wasm.numThreads = 1; // Firefox gives an extension no shared memory.
const session = InferenceSession.create("model/encoder.onnx");
const tokenizer = fetch("model/tokenizer.json").then(async (file) => new Tokenizer(await file.json(), {}));

const row = (numbers: number[]) => new Tensor("int64", BigInt64Array.from(numbers, BigInt), [1, numbers.length]);

const services = {
  load: async () => void (await Promise.all([session, tokenizer])),
  async cut(texts: string[]) {
    const loaded = await tokenizer;
    return texts.map((text) => loaded.encode(text, { add_special_tokens: false }).ids);
  },
  async run(jobs: Job[]) {
    const outputs = [];
    for (const [rows, name] of jobs) {
      const inputs = Object.fromEntries(Object.entries(rows).map(([input, numbers]) => [input, row(numbers)]));
      const { [name]: output } = await (await session).run(inputs, [name]);
      outputs.push([...((output as Tensor).data as Float32Array)]);
    }
    return outputs;
  },
};

// A session runs one input at a time.
let queue = Promise.resolve();
self.onmessage = ({ data }) => {
  queue = queue.then(async () => postMessage(await serve(services, data, "damaged")));
};
