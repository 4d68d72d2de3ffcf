"""A stand-in for a browser's voices. What is said goes to `spoken`, and each voice's name to `voicesUsed`."""

FAKE_VOICES = """
window.spoken = [];
window.voicesUsed = [];
window.voices = [
  { name: "Online", lang: "en-US", default: true, localService: false },
  { name: "Hortense", lang: "fr-FR", default: false, localService: true },
  { name: "Local", lang: "en-GB", default: false, localService: true },
];
speechSynthesis.getVoices = () => voices;
Object.defineProperty(SpeechSynthesisUtterance.prototype, "voice", { value: null, writable: true });
speechSynthesis.speak = ({ text, voice }) => spoken.push(text) && voicesUsed.push(voice?.name);
"""
