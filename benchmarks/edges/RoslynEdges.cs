// Prints "from TAB to" for each file that names a type of another, calls one of its extension
// methods or holds another part of the same partial type, as Roslyn resolves the names.
// The argument is a file that lists the sources, which are compiled as one project.
using System;
using System.IO;
using System.Linq;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;

const string ImplicitUsings = "System System.Collections.Generic System.IO System.Linq "
    + "System.Net.Http System.Threading System.Threading.Tasks";

var options = new CSharpParseOptions(LanguageVersion.Preview, DocumentationMode.None);
var trees = File.ReadAllLines(args[0])
    .Select(path => CSharpSyntaxTree.ParseText(File.ReadAllText(path), options, path))
    .ToList();
var declared = Directory.GetFiles(".", "*.csproj", SearchOption.AllDirectories)
    .SelectMany(path => XDocument.Load(path).Descendants("Using"))
    .Where(item => item.Attributes().Count() == 1)
    .Select(item => (string)item.Attribute("Include"))
    .Where(name => name != null);
var usings = string.Concat(
    ImplicitUsings.Split(' ').Concat(declared).Select(name => $"global using {name};"));
var runtime = Path.GetDirectoryName(typeof(object).Assembly.Location);
var compilation = CSharpCompilation.Create(
    "tree",
    trees.Append(CSharpSyntaxTree.ParseText(usings, options)),
    Directory.GetFiles(runtime, "System*.dll").Select(path => MetadataReference.CreateFromFile(path)));

foreach (var tree in trees)
{
    var model = compilation.GetSemanticModel(tree);
    var targets = tree.GetRoot().DescendantNodes()
        .Select(node => Meant(model, node))
        .Where(symbol => symbol != null)
        .SelectMany(symbol => symbol.Locations)
        .Where(location => location.IsInSource)
        .Select(location => location.SourceTree.FilePath);
    foreach (var target in targets.Distinct()) Console.WriteLine($"{tree.FilePath}\t{target}");
}

static ISymbol Meant(SemanticModel model, SyntaxNode node)
{
    if (node is TypeDeclarationSyntax) return model.GetDeclaredSymbol(node);
    if (node is not SimpleNameSyntax name || name.IsVar) return null;
    var found = model.GetSymbolInfo(name);
    return (found.Symbol ?? found.CandidateSymbols.FirstOrDefault()) switch
    {
        INamedTypeSymbol type => type,
        IMethodSymbol { MethodKind: MethodKind.Constructor } attribute => attribute.ContainingType,
        IMethodSymbol { MethodKind: MethodKind.ReducedExtension } extension => extension,
        _ => null,
    };
}
