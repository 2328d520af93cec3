// The TypeScript end of a module's calls: it writes arguments and reads results. The code is straight-line, so
// that the JavaScript engine sees one shape at each property.
import { basename } from 'node:path';
import {
  type Call,
  type Field,
  type Module,
  type Schema,
  snakeCase,
  type Struct,
  structsReturned,
  structsSent,
  type Type,
} from './schema.js';

/** One constant for each set of choices, so that no call makes an array. */
class Choices {
  readonly #names = new Map<string, string>();

  nameOf(choices: string[]): string {
    const list = JSON.stringify(choices);
    if (!this.#names.has(list)) this.#names.set(list, `choices${this.#names.size}`);
    return this.#names.get(list)!;
  }

  declarations(): string[] {
    return [...this.#names].map(([list, name]) => `const ${name} = ${list} as const;`);
  }
}

function write(type: Type, value: string, called: string, choices: Choices): string {
  switch (type.kind) {
    case 'primitive':
    case 'struct':
      return `write${type.name}(out, ${value})`;
    case 'choice':
      return `out.choice(${choices.nameOf(type.choices)}, ${value}, \`${called}\`)`;
    case 'list':
      return `out.list(${value}, (item) => ${write(type.item, 'item', called, choices)})`;
    case 'nullable':
      return `out.present(${value}) && ${write(type.value, value, called, choices)}`;
  }
}

function read(type: Type, choices: Choices): string {
  switch (type.kind) {
    case 'primitive':
    case 'struct':
      return `read${type.name}(reply)`;
    case 'choice':
      return `${choices.nameOf(type.choices)}[reply.number()]!`;
    case 'list':
      return `reply.list(() => ${read(type.item, choices)})`;
    case 'nullable':
      return `reply.flag() ? ${read(type.value, choices)} : null`;
  }
}

function writeField({ type, optional, called }: Field, value: string, choices: Choices): string {
  const isScalar = type.kind === 'primitive' && ['Number', 'Boolean'].includes(type.name);
  if (optional && isScalar) return `out.option(${value});`;
  return `${write(optional ? { kind: 'nullable', value: type } : type, value, called, choices)};`;
}

const block = (head: string, lines: string[]) => `${head} {\n${lines.map((line) => `  ${line}\n`).join('')}}`;

function writer({ name, bases, fields, prepared }: Struct, choices: Choices): string {
  return block(`export function write${name}(out: Request, value: ${name}): void`, [
    ...(prepared ? [`value = prepare${name}(value);`] : []),
    ...bases.map((base) => `write${base.name}(out, value);`),
    ...fields.map((field) => writeField(field, `value.${field.name}`, choices)),
  ]);
}

/** The fields before the first whose key may be missing make a literal. The others are added to it. */
function reader({ name, bases, fields }: Struct, choices: Choices): string {
  const mayBeMissing = (field: Field) => field.optional && !field.admitsUndefined;
  const valueOf = ({ type, optional }: Field) =>
    optional ? `reply.flag() ? ${read(type, choices)} : undefined` : read(type, choices);
  const split = fields.some(mayBeMissing) ? fields.findIndex(mayBeMissing) : fields.length;
  const literal = `{ ${[
    ...bases.map((base) => `...${read(base, choices)}`),
    ...fields.slice(0, split).map((field) => `${field.name}: ${valueOf(field)}`),
  ].join(', ')} }`;
  const added = fields
    .slice(split)
    .map((field) =>
      mayBeMissing(field)
        ? `if (reply.flag()) value.${field.name} = ${read(field.type, choices)};`
        : `value.${field.name} = ${valueOf(field)};`,
    );
  return block(
    `function read${name}(reply: Reply): ${name}`,
    added.length > 0
      ? [`const value = ${literal} as ${name};`, ...added, 'return value;']
      : [`return ${literal};`],
  );
}

/** A call on a handle runs at once. Any other is returned, to be run once its module has loaded. */
function entry({ name, parameters, result, resultSpelling }: Call, choices: Choices): string {
  const signature = parameters
    .map((each) => `${each.name}${each.optional ? '?' : ''}: ${each.spelling}`)
    .join(', ');
  const writes = parameters.map((parameter) => writeField(parameter, parameter.name, choices));
  if (parameters[0]?.spelling !== 'Handle') {
    return block(`export function ${name}(out: Request, ${signature}): Call<${resultSpelling}>`, [
      ...writes,
      `return { name: '${snakeCase(name)}', request: out, read: (reply) => ${result ? read(result, choices) : 'undefined'} };`,
    ]);
  }
  const handle = parameters[0].name;
  const other = parameters[1]?.spelling === 'Handle' ? `, ${parameters[1].name}` : '';
  const call = /^(void|number|Address|\w+Id)$/.test(resultSpelling)
    ? `${handle}.change('${snakeCase(name)}'${other});`
    : `${handle}.engine.call('${snakeCase(name)}', out);`;
  return block(`export function ${name}(${signature}): ${resultSpelling}`, [
    `const out = ${handle}.request.clear();`,
    ...writes,
    ...(result ? [`const reply = ${call}`, `return ${read(result, choices)};`] : [call]),
  ]);
}

/** Imports the types, and the functions that read, write and prepare, that the code names. */
function importsOf(code: string, schema: Schema): string[] {
  const byFile = new Map<string, { functions: string[]; types: string[] }>();
  for (const name of new Set(code.match(/\b(?:read|write|prepare)?[A-Z]\w*/g))) {
    const exporter = schema.exporter(name);
    if (!exporter || code.includes(`function ${name}(`)) continue;
    const names = byFile.get(exporter.file) ?? { functions: [], types: [] };
    (exporter.isFunction ? names.functions : names.types).push(name);
    byFile.set(exporter.file, names);
  }
  return [...byFile].flatMap(([file, { functions, types }]) => {
    const line = (keyword: string, names: string[]) =>
      names.length > 0 ? [`${keyword} { ${names.join(', ')} } from '../${basename(file, '.ts')}.js';`] : [];
    return [...line('import', functions), ...line('import type', types)];
  });
}

export function typescriptOf(module: Module, schema: Schema): string {
  const choices = new Choices();
  const code = [
    ...structsSent(module).map((struct) => writer(struct, choices)),
    ...structsReturned(module).map((struct) => reader(struct, choices)),
    ...module.calls.map((call) => entry(call, choices)),
  ].join('\n');
  return [...importsOf(code, schema), ...choices.declarations(), code, ''].join('\n');
}
