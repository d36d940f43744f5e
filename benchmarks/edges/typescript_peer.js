// Prints, as JSON, the import edges that the TypeScript compiler resolves. See typescript.py.
const fs = require("fs");
const path = require("path");

const { compiler, root, files, packages, built, conditions } = JSON.parse(fs.readFileSync(0, "utf8"));
const ts = require(compiler);

// What an install would do: link each workspace package into node_modules.
const links = packages.map((folder) => {
  const { name } = JSON.parse(fs.readFileSync(path.join(folder, "package.json"), "utf8"));
  return [path.join(root, "node_modules", String(name)), folder];
});

function linked(file) {
  const link = links.find(([from]) => file === from || file.startsWith(from + "/"));
  return link ? link[1] + file.slice(link[0].length) : file;
}

// What a build would do: give each source file a declaration file in the output folder.
function real(file) {
  file = linked(file);
  const declaration = /\.d\.[cm]?ts$/;
  if (!declaration.test(file) || fs.existsSync(file)) return file;
  const sources = packages
    .flatMap((folder) => built.map((pair) => pair.map((each) => path.join(folder, each, "/"))))
    .filter(([output]) => file.startsWith(output))
    .map(([output, source]) => source + file.slice(output.length))
    .flatMap((source) => [".ts", ".tsx"].map((suffix) => source.replace(declaration, suffix)));
  return sources.find(fs.existsSync) ?? file;
}

const host = {
  ...ts.sys,
  directoryExists: undefined,
  fileExists: (file) => ts.sys.fileExists(real(file)),
  readFile: (file) => ts.sys.readFile(real(file)),
  realpath: real,
  onUnRecoverableConfigFileDiagnostic() {},
};

const projects = new Map();
function project(config) {
  if (!projects.has(config)) projects.set(config, ts.getParsedCommandLineOfConfigFile(config, {}, host));
  return projects.get(config);
}

function optionsFor(file) {
  let config;
  ts.forEachAncestorDirectory(path.dirname(file), (folder) => {
    config = ["tsconfig.json", "jsconfig.json"].map((name) => path.join(folder, name)).find(fs.existsSync);
    return config || folder === root || undefined;
  });
  const nearest = config && project(config);
  if (!nearest) return { module: ts.ModuleKind.Preserve };
  const referenced = (nearest.projectReferences ?? []).map((each) => project(ts.resolveProjectReferencePath(each)));
  return ([nearest, ...referenced].find((each) => each?.fileNames.includes(file)) ?? nearest).options;
}

function specifierOf(node) {
  if (ts.isImportDeclaration(node) || ts.isExportDeclaration(node)) return node.moduleSpecifier;
  if (ts.isExternalModuleReference(node)) return node.expression;
  if (ts.isImportTypeNode(node)) return node.argument.literal;
  if (ts.isModuleDeclaration(node)) return node.name;
  if (ts.isImportCall(node) || ts.isRequireCall(node, true)) return node.arguments[0];
}

const edges = [];
for (const file of files) {
  const options = { ...optionsFor(file), resolveJsonModule: true };
  // The modes that predate `exports` rely on stub folders that only a build makes.
  if (ts.getEmitModuleResolutionKind(options) <= ts.ModuleResolutionKind.Node10) {
    options.moduleResolution = ts.ModuleResolutionKind.Bundler;
  }
  options.customConditions = [...(options.customConditions ?? []), ...conditions];
  const impliedNodeFormat = ts.getImpliedNodeFormatForFile(file, undefined, host, options);
  const settings = { languageVersion: ts.ScriptTarget.Latest, impliedNodeFormat };
  const source = ts.createSourceFile(file, ts.sys.readFile(file), settings, true);
  const targets = source.referencedFiles.map((each) => ts.resolveTripleslashReference(each.fileName, file));
  (function visit(node) {
    const specifier = specifierOf(node);
    if (specifier && ts.isStringLiteralLike(specifier)) {
      const mode = ts.getModeForUsageLocation(source, specifier, options);
      const { resolvedModule } = ts.resolveModuleName(specifier.text, file, options, host, undefined, undefined, mode);
      if (resolvedModule) targets.push(real(resolvedModule.resolvedFileName));
    }
    ts.forEachChild(node, visit);
  })(source);
  for (const target of targets.filter(fs.existsSync)) {
    edges.push([path.relative(root, file), path.relative(root, target)]);
  }
}
console.log(JSON.stringify(edges));
