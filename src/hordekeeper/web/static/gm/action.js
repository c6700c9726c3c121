// The action that taps build, and the command that says it. Each function returns a new action.
//
// An action has a verb, an amount, targets and options. The verb's pattern comes from web/parts/controls.py, and puts
// them in order, so the order of the taps does not matter.

export function begin(verb, targets = []) {
  // `scope` is the one target that numbers and options go to, and `entering` the option that takes the digits.
  return { verb, targets, amount: "", options: {}, scope: null, entering: null };
}

export function withVerb(action, verb, targets) {
  const options = verb.page === action.verb.page ? action.options : {};
  return { ...begin(verb, targets), amount: action.amount, options };
}

export function withTarget(action, target) {
  const others = action.targets.filter(({ words }) => words !== target.words);
  const targets = others.length < action.targets.length ? others : [...others, target];
  return { ...action, targets, scope: null };
}

export function withScope(action, words) {
  return { ...action, scope: action.scope === words ? null : words, entering: null };
}

// The amount and the options that the next tap changes.
export function inScope(action) {
  return action.targets.find(({ words }) => words === action.scope) ?? action;
}

function changed(action, change) {
  const scoped = inScope(action);
  if (scoped === action) return { ...action, ...change };
  return { ...action, targets: action.targets.map((target) => (target === scoped ? { ...target, ...change } : target)) };
}

// An option takes the place of another in its slot, and a second tap takes it back.
export function withOption(action, option) {
  if (!option.each) action = { ...action, scope: null };
  const { [option.slot]: before, ...others } = inScope(action).options ?? {};
  const takenBack = before?.words === option.words;
  const options = takenBack ? others : { ...others, [option.slot]: { ...option, number: "" } };
  const entering = !takenBack && option.words.includes("{}") ? option.slot : null;
  return { ...changed(action, { options }), entering };
}

export function withKey(action, key) {
  const { amount = "", options } = inScope(action);
  if (!action.entering) return changed(action, { amount: amount + key });
  const option = options[action.entering];
  return changed(action, { options: { ...options, [option.slot]: { ...option, number: option.number + key } } });
}

// Ends one part of a hit, or one hit. Its type stays with it, so that the next can have another.
export function withJoint(action, joint) {
  const { type, ...options } = action.options;
  const words = [action.amount.trim(), type?.words, joint].filter(Boolean);
  return { ...action, options, amount: `${words.join(" ")} `, entering: null };
}

function wordsOf(options = {}) {
  const ranked = Object.values(options).sort((one, other) => one.rank - other.rank);
  return ranked.map(({ words, number }) => words.replace("{}", number));
}

export function commandOf({ verb, amount, targets, options }) {
  const all = Object.values(options);
  const shared = wordsOf(all.filter((option) => option.only_each));
  const named = targets.map((target) => {
    const count = target.amount && verb.each.replace("{}", target.amount);
    const own = wordsOf(target.options);
    return [target.words, count, ...(own.length ? own : shared)].filter(Boolean).join(" ");
  });
  const slots = {
    amount: amount.trim(),
    targets: named.join(", "),
    options: wordsOf(all.filter((option) => !option.only_each)).join(" "),
  };
  const filled = verb.pattern.filter(({ slot }) => !slot || slots[slot]);
  return filled.map(({ before, slot, after }) => before + (slots[slot] ?? "") + after).join(" ");
}
