// Runs the transpiled components. As in the host, every call gets a fresh instance.

/**
 * @typedef {{ name: string, sha256: string, script: string, cores: string[] }} Listed
 * @typedef {() => Promise<Record<string, any>>} Instantiate
 */

/** @param {string} name */
async function file(name) {
  const response = await fetch(new URL(name, import.meta.url));
  if (!response.ok) throw new Error(`${name} answers ${response.status}`);
  return response;
}

/**
 * @param {Listed} listed
 * @returns {Promise<{ interfaces: string[], instantiate: Instantiate }>}
 */
async function load({ script, cores }) {
  const bindings = await import(new URL(script, import.meta.url).href);
  const compiled = new Map();
  for (const core of cores) compiled.set(core, await WebAssembly.compile(await (await file(core)).arrayBuffer()));
  const instantiate = () => bindings.instantiate((/** @type {string} */ core) => compiled.get(core), {});
  return { interfaces: Object.keys(await instantiate()), instantiate };
}

/**
 * The bindings write fields in camel case and none as undefined; the host's JSON has snake case and null.
 * @param {any} value
 * @param {(field: string) => string} rename
 * @returns {any}
 */
function renamed(value, rename) {
  if (Array.isArray(value)) return value.map((item) => renamed(item, rename));
  if (!value || typeof value !== "object" || value instanceof Uint8Array) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([field, inner]) => [rename(field), renamed(inner, rename)]));
}

const camel = (/** @type {string} */ field) => field.replace(/_(.)/g, (_, letter) => letter.toUpperCase());
const snake = (/** @type {string} */ field) => field.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);

/** @type {Listed[]} */
const listed = await (await file("modules.json")).json();
const modules = await Promise.all(listed.map(load));

/**
 * @param {string} name
 * @param {unknown[]} parameters
 */
async function call(name, parameters) {
  const [part, work] = name.split(".");
  for (const module of modules.filter(({ interfaces }) => interfaces.includes(part))) {
    try {
      return renamed((await module.instantiate())[part][work](...renamed(parameters, camel)), snake);
    } catch (error) {
      // The bindings put the `read-error` of a result into the error's payload.
      const { payload } = /** @type {{ payload?: { tag?: string, val?: string } }} */ (error);
      if (payload?.tag !== "declined") throw payload?.tag === "failed" ? new Error(payload.val) : error;
    }
  }
  throw new Error(`no module has read it through ${part}`);
}

self.onmessage = async ({ data: { name, parameters } }) => {
  try {
    self.postMessage({ result: await call(name, parameters) });
  } catch (error) {
    // A guest's own error may quote the page.
    const [masked] = await call("masking.mask", ["prose", [/** @type {Error} */ (error).message], 300]);
    self.postMessage({ error: masked });
  }
};
self.postMessage({ result: listed.map(({ name, sha256 }) => ({ name, sha256 })) });
