// What a button stands for, as web/parts/controls.py describes it. Buttons that say the same give the same object.
const known = new Map();

function read(json) {
  if (!known.has(json)) known.set(json, JSON.parse(json));
  return known.get(json);
}

export const verbOf = (button) => read(button.dataset.verb);
export const optionOf = (button) => read(button.dataset.option);
export const targetOf = (button) => read(button.dataset.target);
