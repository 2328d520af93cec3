// The C++ end of a module's calls: it reads arguments and writes results. Its functions are templates, so the
// compiler checks each field's name and type against the struct that the call takes or returns.
import {
  type Call,
  type Field,
  type Module,
  snakeCase,
  type Struct,
  structsReturned,
  structsSent,
  type Type,
} from './schema.js';

/** A name for a local that does not hide the expression that it comes from. */
const inner = (outer: string) => ['item', ...outer.match(/\w+/g)!].join('_');
const enumOf = (value: string) => `using Enum = std::decay_t<decltype(${value})>;`;

function read(type: Type, target: string, called: string): string {
  const item = inner(target);
  switch (type.kind) {
    case 'primitive':
    case 'struct':
      return `read_${snakeCase(type.name)}(in, ${target}${type.name === 'Number' ? `, ${JSON.stringify(called)}` : ''});`;
    case 'choice':
      return `{ ${enumOf(target)} ${target} = std::array{${type.choices.map((name) => `Enum::${name}`).join(', ')}}[in.count()]; }`;
    case 'list':
      return `for (auto& ${item} : resized(${target}, in.count())) ${read(type.item, item, called)}`;
    case 'nullable':
      return `if (in.flag()) { auto& ${item} = engaged(${target}); ${read(type.value, item, called)} }`;
  }
}

function write(type: Type, source: string): string {
  const item = inner(source);
  switch (type.kind) {
    case 'primitive':
    case 'struct':
      return `write_${snakeCase(type.name)}(out, ${source});`;
    case 'choice':
      return `{ ${enumOf(source)} int index = 0; switch (${source}) { ${type.choices.map((name, i) => `case Enum::${name}: index = ${i}; break;`).join(' ')} } out.number(index); }`;
    case 'list':
      return `{ out.count(${source}.size()); for (const auto& ${item} : ${source}) ${write(type.item, item)} }`;
    case 'nullable':
      return `if (const auto* ${item} = out.present(${source})) ${write(type.value, `(*${item})`)}`;
  }
}

const typeOf = ({ type, optional }: Field): Type => (optional ? { kind: 'nullable', value: type } : type);

function readField(field: Field): string {
  if (!field.setter) return read(typeOf(field), `value.${snakeCase(field.name)}`, field.called);
  return `{ auto given = blank<Parameter<${field.setter}, 1>>(); ${read(typeOf(field), 'given', field.called)} ${field.setter}(value, given); }`;
}

function writeField(field: Field): string {
  return write(typeOf(field), field.getter ? `${field.getter}(value)` : `value.${snakeCase(field.name)}`);
}

/** A base interface is the member of its name if there is one, and else more members of the same struct. */
function baseLine(base: Struct, line: (value: string) => string): string {
  const member = `value.${snakeCase(base.name)}`;
  return `if constexpr (requires { ${member}; }) ${line(member)} else ${line('value')}`;
}

const block = (head: string, lines: string[]) =>
  `${head} {\n${lines.map((line) => `  ${line}\n`).join('')}}\n`;

function reader({ name, bases, fields }: Struct): string {
  return block(`void read_${snakeCase(name)}(Request& in, auto& value)`, [
    ...bases.map((base) => baseLine(base, (value) => read(base, value, ''))),
    ...fields.map(readField),
  ]);
}

function writer({ name, bases, fields }: Struct): string {
  return block(`void write_${snakeCase(name)}(Reply& out, const auto& value)`, [
    ...bases.map((base) => baseLine(base, (value) => write(base, value))),
    ...fields.map(writeField),
  ]);
}

function entry({ name, parameters, result }: Call): string {
  const callee = `wire::${snakeCase(name)}`;
  const call = `${callee}(${parameters.map((parameter) => `std::move(${parameter.name})`).join(', ')})`;
  return block(`VOXWAY_CALL(${snakeCase(name)})`, [
    ...parameters.flatMap((parameter, i) => [
      `auto ${parameter.name} = blank<Parameter<${callee}, ${i}>>();`,
      read(typeOf(parameter), parameter.name, parameter.called),
    ]),
    ...(result ? [`const auto& result = ${call};`, write(result, 'result')] : [`${call};`]),
  ]);
}

export function cppOf(module: Module): string {
  return [
    `namespace voxway::wire::${module.name}_calls {\n`,
    ...structsSent(module).map(reader),
    ...structsReturned(module).map(writer),
    ...module.calls.map(entry),
    '}\n',
  ].join('\n');
}
