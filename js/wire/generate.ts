// Writes both ends of the calls in js/src/calls.ts. js/build.sh runs it from the project's root.
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import ts from 'typescript';
import { cppOf } from './cpp.js';
import { Schema } from './schema.js';
import { typescriptOf } from './typescript.js';

function parse(path: string): ts.SourceFile {
  return ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true);
}

/** Leaves a file that is up to date alone, so that nothing is rebuilt for it. */
function update(path: string, code: string): void {
  const text = `// Generated from js/src/calls.ts.\n${code}`;
  if (existsSync(path) && readFileSync(path, 'utf8') === text) return;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, text);
}

const sources = readdirSync('js/src').filter((name) => name.endsWith('.ts'));
const schema = new Schema(sources.map((name) => parse(`js/src/${name}`)));
for (const module of schema.modules()) {
  update(`js/src/generated/${module.name}.ts`, typescriptOf(module, schema));
  update(`build/wire/include/${module.name}_calls.hpp`, cppOf(module));
}
