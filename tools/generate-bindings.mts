// From the verb table (`winapp-ui --cli-schema`, on standard input) to the Node package's types and functions,
// and to the JSON Schemas of requests and results.
import { readFileSync, writeFileSync } from 'node:fs';

interface Schema {
  type?: string;
  enum?: string[];
  $ref?: string;
  anyOf?: Schema[];
  items?: Schema;
  properties?: Record<string, Schema>;
  required?: string[];
  description?: string;
}

interface Row {
  description: string;
  mutates: boolean;
  runsInClient: boolean;
  arguments: Record<string, { key: string }>;
  options: Record<string, { key: string; terminalOnly?: boolean }>;
  inputSchema: Schema;
}

const [typesPath = '', requestsPath = '', resultsPath = ''] = process.argv.slice(2);
const { subcommands: table, results } = JSON.parse(readFileSync(0, 'utf8')) as {
  subcommands: Record<string, Row>;
  results: Record<string, Schema>;
};
const codes: string[] = [...readFileSync('common/base/error.h', 'utf8').matchAll(/X\(\w+, "(\w+)"\)/g)].map(([, code]) => `'${String(code)}'`);

const dashed = (verb: string): string => verb.replace(' ', '-');
const pascal = (name: string): string => name.replace(/(?:^|[- ])(\w)/g, (_, letter: string) => letter.toUpperCase());
const camel = (name: string): string => name.charAt(0) + pascal(name).slice(1);
const verbNames: string[] = Object.keys(table).map(dashed);

function typeName(definition: string): string {
  if (definition === 'error') return 'ErrorDetails';
  return pascal(definition) + (verbNames.includes(definition) ? 'Result' : '');
}

function typeOf(schema: Schema, leftOut: string[] = []): string {
  if (schema.$ref) return typeName(schema.$ref.replace('#/$defs/', ''));
  if (schema.anyOf) return schema.anyOf.map((choice) => typeOf(choice)).join(' | ');
  if (schema.enum) return schema.enum.map((word) => `'${word}'`).join(' | ');
  if (schema.items) return `${typeOf(schema.items)}[]`;
  if (!schema.properties) return { integer: 'number', object: 'Record<string, unknown>' }[schema.type ?? ''] ?? String(schema.type);
  const members: string[] = Object.entries(schema.properties)
    .filter(([key]) => !leftOut.includes(key))
    .map(([key, member]) => {
      const comment = member.description ? `  /** ${member.description} */\n` : '';
      return `${comment}  ${key}${schema.required?.includes(key) ? '' : '?'}: ${typeOf(member)};\n`;
    });
  return `{\n${members.join('')}}`;
}

const lines: string[] = [
  '// Written by tools/generate-bindings.mts.',
  "import { type CallOptions, runOnce } from './connection.js';",
  `export type ErrorCode = ${codes.join(' | ')};`,
  ...Object.entries(results).map(([name, schema]) => `export type ${typeName(name)} = ${typeOf(schema)};`),
];
const facts: Record<string, object> = {};
const methods: string[] = [];
for (const [verb, row] of Object.entries(table).filter(([name, row]) => !row.runsInClient && dashed(name) in results)) {
  const options = `Ui${pascal(verb)}Options`;
  const result = `Promise<${typeName(dashed(verb))}>`;
  const parameter = `options${row.inputSchema.required ? '' : '?'}: ${options}`;
  const terminalOnly: string[] = Object.values(row.options).filter((option) => option.terminalOnly).map(({ key }) => key);
  facts[verb] = { method: camel(verb), mutates: row.mutates, positionals: Object.values(row.arguments).map(({ key }) => key) };
  methods.push(`  /** ${row.description}. */\n  ${camel(verb)}(${parameter}): ${result};`);
  lines.push(
    `export interface ${options} extends CallOptions ${typeOf(row.inputSchema, terminalOnly)}`,
    `/** ${row.description}. */`,
    `export function ui${pascal(verb)}(${parameter}): ${result} {\n  return runOnce('${verb}', options ?? {}) as ${result};\n}`,
  );
}
lines.push(
  `export interface Ui {\n${methods.join('\n')}\n}`,
  `export type Verb = ${Object.keys(facts).map((verb) => `'${verb}'`).join(' | ')};`,
  `export const verbs: Record<Verb, { method: string; mutates: boolean; positionals: string[] }> = ${JSON.stringify(facts)};`,
);
writeFileSync(typesPath, `${lines.join('\n')}\n`);

function writeSchema(path: string, title: string, description: string, $defs: Record<string, Schema>): void {
  const schema = { $schema: 'https://json-schema.org/draft/2020-12/schema', title, description, $defs };
  // One line for each member keeps the file short.
  const text = JSON.stringify(schema, null, 2).replace(/\n {10,}|\n {8}(?=})|\n {8}(?="[^"]*",?\n)/g, ' ');
  writeFileSync(path, `${text}\n`);
}

writeSchema(
  requestsPath,
  'winapp-ui requests',
  'The arguments of each verb. `make schemas` writes this from the verb table.',
  Object.fromEntries(Object.entries(table).map(([verb, row]) => [dashed(verb), row.inputSchema])),
);
writeSchema(
  resultsPath,
  'winapp-ui results',
  'One definition for each verb, and error for a failure. Later versions may add members. `make schemas` writes this from the verb table.',
  results,
);
