const stacks = new WeakMap();

/**
 * Runs `step` when test `t` ends, last in, first out, so that nothing outlives what it uses. Node's own `t.after`
 * goes first in, first out: a page would see its server stop. Every step runs, and the first failure fails the test.
 */
export function atEnd(t, step) {
  if (!stacks.has(t)) {
    stacks.set(t, []);
    t.after(() => unwind(stacks.get(t)));
  }
  stacks.get(t).push(step);
}

async function unwind(stack) {
  const failures = [];
  while (stack.length > 0) {
    try {
      await stack.pop()();
    } catch (error) {
      failures.push(error);
    }
  }
  if (failures.length > 0) throw failures[0];
}
