// Reads the wire format out of the package's own TypeScript declarations. js/src/calls.ts states the rules.
import ts from 'typescript';

export type Type =
  | { kind: 'primitive'; name: string }
  | { kind: 'choice'; choices: string[] }
  | { kind: 'list'; item: Type }
  | { kind: 'nullable'; value: Type }
  | Struct;

export interface Struct {
  kind: 'struct';
  name: string;
  bases: Struct[];
  fields: Field[];
  /** Whether a function `prepareNAME` checks each value before it is sent. */
  prepared: boolean;
}

/** A property of an interface, or a parameter of a call. */
export interface Field {
  name: string;
  type: Type;
  /** The type as it is written. */
  spelling: string;
  optional: boolean;
  /** Whether its key is there even if it has no value. */
  admitsUndefined: boolean;
  /** What error messages call it. */
  called: string;
  /** The C++ function that takes its value, if it is no member. */
  setter?: string;
  /** The C++ function that gives its value. */
  getter?: string;
}

export interface Call {
  name: string;
  parameters: Field[];
  result?: Type;
  resultSpelling: string;
}

/** The calls of one interface `NAMECalls`. */
export interface Module {
  name: string;
  calls: Call[];
}

export const pascalCase = (name: string): string => name.replace(/^./, (letter) => letter.toUpperCase());
export const snakeCase = (name: string): string => name.replace(/(?<=.)[A-Z]/g, '_$&').toLowerCase();

function refuse(node: ts.Node, reason: string): never {
  const file = node.getSourceFile();
  const { line } = file.getLineAndCharacterOfPosition(node.getStart());
  throw new Error(`${file.fileName}:${line + 1}: ${node.getText()} ${reason}`);
}

/** The value of a comment `// KEY: VALUE` that follows a node on its line. */
function annotation(node: ts.Node, key: string): string | undefined {
  return new RegExp(`^ // ${key}: (.*)`).exec(node.getSourceFile().text.slice(node.end))?.[1];
}

const isUndefined = (node: ts.TypeNode) => node.kind === ts.SyntaxKind.UndefinedKeyword;
const isNull = (node: ts.TypeNode) => node.getText() === 'null';
const isString = (node: ts.TypeNode) => ts.isLiteralTypeNode(node) && ts.isStringLiteral(node.literal);
const isNumber = (node: ts.TypeNode) => ts.isLiteralTypeNode(node) && ts.isNumericLiteral(node.literal);

type Declaration =
  ts.InterfaceDeclaration | ts.TypeAliasDeclaration | ts.FunctionDeclaration | ts.ClassDeclaration;

const isDeclaration = (node: ts.Node): node is Declaration =>
  ts.isInterfaceDeclaration(node) ||
  ts.isTypeAliasDeclaration(node) ||
  ts.isFunctionDeclaration(node) ||
  ts.isClassDeclaration(node);

export class Schema {
  readonly #declarations = new Map<string, Declaration>();

  constructor(files: readonly ts.SourceFile[]) {
    for (const node of files.flatMap((file) => [...file.statements])) {
      if (!isDeclaration(node)) continue;
      if (node.name && ts.getCombinedModifierFlags(node) & ts.ModifierFlags.Export)
        this.#declare(node.name.text, node);
    }
  }

  /** The file that exports a name, and whether it is a function. */
  exporter(name: string): { file: string; isFunction: boolean } | undefined {
    const node = this.#declarations.get(name);
    return node && { file: node.getSourceFile().fileName, isFunction: ts.isFunctionDeclaration(node) };
  }

  modules(): Module[] {
    return [...this.#declarations].flatMap(([name, node]) =>
      name.endsWith('Calls') && ts.isInterfaceDeclaration(node)
        ? [
            {
              name: snakeCase(name.replace(/Calls$/, '')),
              calls: node.members.map((call) => this.#call(call)),
            },
          ]
        : [],
    );
  }

  #declare(name: string, node: Declaration): void {
    if (this.#declarations.has(name)) refuse(node.name ?? node, 'is exported by two files');
    this.#declarations.set(name, node);
  }

  #call(node: ts.TypeElement): Call {
    if (!ts.isMethodSignature(node) || !node.type) refuse(node, 'has to be a method with a result type');
    return {
      name: node.name.getText(),
      parameters: node.parameters.map((parameter) => this.#field(parameter)),
      result: node.type.kind === ts.SyntaxKind.VoidKeyword ? undefined : this.#type(node.type),
      resultSpelling: node.type.getText(),
    };
  }

  #field(node: ts.TypeElement | ts.ParameterDeclaration): Field {
    if (!(ts.isPropertySignature(node) || ts.isParameter(node)) || !node.type)
      refuse(node, 'has to be a property with a type');
    const name = node.name.getText();
    return {
      name,
      type: this.#type(node.type),
      spelling: node.type.getText(),
      optional: node.questionToken !== undefined,
      admitsUndefined: ts.isUnionTypeNode(node.type) && node.type.types.some(isUndefined),
      called: annotation(node, 'called') ?? name,
      setter: annotation(node, 'setter'),
      getter: annotation(node, 'getter'),
    };
  }

  #type(node: ts.TypeNode): Type {
    if (ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.ReadonlyKeyword)
      return this.#type(node.type);
    if (ts.isArrayTypeNode(node)) return { kind: 'list', item: this.#type(node.elementType) };
    if (ts.isUnionTypeNode(node)) return this.#union(node);
    return this.#named(ts.isTypeReferenceNode(node) ? node.typeName : node);
  }

  #union(node: ts.UnionTypeNode): Type {
    const members = node.types.filter((member) => !isUndefined(member) && !isNull(member));
    let value: Type;
    if (members.every(isString))
      value = { kind: 'choice', choices: members.map((each) => each.getText().slice(1, -1)) };
    else if (members.every(isNumber)) value = { kind: 'primitive', name: 'Number' };
    else if (members.length === 1) value = this.#type(members[0]!);
    else refuse(node, 'is a union of several kinds; give it a name and a primitive');
    return node.types.some(isNull) ? { kind: 'nullable', value } : value;
  }

  #named(node: ts.Node): Type {
    const name = pascalCase(node.getText());
    if (this.#declarations.has(`read${name}`) || this.#declarations.has(`write${name}`))
      return { kind: 'primitive', name };
    const declaration = this.#declarations.get(name);
    if (declaration && ts.isTypeAliasDeclaration(declaration)) return this.#type(declaration.type);
    if (!declaration || !ts.isInterfaceDeclaration(declaration))
      refuse(node, 'is neither an exported interface nor a type of primitives.ts');
    const bases = (declaration.heritageClauses?.[0]?.types ?? []).map((base) => {
      const type = this.#named(base);
      return type.kind === 'struct' ? type : refuse(base, 'is a primitive, which nothing can extend');
    });
    const fields = declaration.members
      .filter((member) => !annotation(member, 'folded'))
      .map((member) => this.#field(member));
    return { kind: 'struct', name, bases, fields, prepared: this.#declarations.has(`prepare${name}`) };
  }
}

/** The structs that the types hold, each once and after those that it holds. */
function structsIn(types: readonly Type[], found = new Map<string, Struct>()): Struct[] {
  for (const type of types) {
    if (type.kind === 'list') structsIn([type.item], found);
    if (type.kind === 'nullable') structsIn([type.value], found);
    if (type.kind !== 'struct') continue;
    structsIn([...type.bases, ...type.fields.map((field) => field.type)], found);
    found.set(type.name, type);
  }
  return [...found.values()];
}

export const structsSent = ({ calls }: Module): Struct[] =>
  structsIn(calls.flatMap((call) => call.parameters.map((parameter) => parameter.type)));

export const structsReturned = ({ calls }: Module): Struct[] =>
  structsIn(calls.flatMap((call) => call.result ?? []));
