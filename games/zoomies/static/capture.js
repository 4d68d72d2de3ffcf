/** An audio worklet: hands the page the microphone's sound as 16-bit samples at 16 kHz, a stretch at a time. */

const RATE = 16000;
const STRETCH = 1920;

class Capture extends AudioWorkletProcessor {
  #out = new Int16Array(STRETCH);
  #filled = 0;
  #sum = 0;
  #weight = 0;

  process([channels]) {
    // Each sample is the mean over its own span, so any rate of the device's will do.
    const span = sampleRate / RATE;
    for (const sample of channels[0] ?? []) {
      for (let left = 1; left > 1e-9; ) {
        const share = Math.min(left, span - this.#weight);
        this.#sum += sample * share;
        this.#weight += share;
        left -= share;
        if (this.#weight >= span - 1e-9) this.#emit(this.#sum / span);
      }
    }
    return true;
  }

  #emit(value) {
    this.#sum = this.#weight = 0;
    this.#out[this.#filled++] = Math.max(-1, Math.min(1, value)) * 32767;
    if (this.#filled < STRETCH) return;
    this.port.postMessage({ samples: this.#out.slice(), began: currentTime - STRETCH / RATE });
    this.#filled = 0;
  }
}

registerProcessor("capture", Capture);
