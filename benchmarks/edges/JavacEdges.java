import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.tools.*;

/**
 * Prints "from TAB to" for each file that names a type of another, or imports from it, as javac
 * resolves the names. The argument is a file that lists the sources. Missing libraries leave their
 * own names unresolved and nothing else. No annotation processor is run.
 */
public class JavacEdges {
    public static void main(String[] arguments) throws Exception {
        JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var sources = files.getJavaFileObjectsFromStrings(Files.readAllLines(Path.of(arguments[0])));
        var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW");
        var task = (JavacTask) compiler.getTask(null, files, problem -> {}, options, null, sources);
        var units = task.parse();
        task.analyze();
        Trees trees = Trees.instance(task);

        Map<Element, String> homes = new HashMap<>();
        for (CompilationUnitTree unit : units) {
            for (Tree type : unit.getTypeDecls()) {
                Element element = trees.getElement(new TreePath(new TreePath(unit), type));
                if (element != null) homes.put(element, unit.getSourceFile().getName());
            }
        }
        for (CompilationUnitTree unit : units) {
            Set<String> targets = new TreeSet<>();
            new TreePathScanner<Void, Void>() {
                @Override
                public Void visitIdentifier(IdentifierTree node, Void unused) {
                    if (!Set.of("this", "super").contains(node.getName().toString())) note(node);
                    return null;
                }

                @Override
                public Void visitMemberSelect(MemberSelectTree node, Void unused) {
                    note(node);
                    return super.visitMemberSelect(node, unused);
                }

                private void note(Tree node) {
                    // javac writes out the types of `var` and of lambda parameters, with no end.
                    if (trees.getSourcePositions().getEndPosition(unit, node) < 0) return;
                    Element element = trees.getElement(getCurrentPath());
                    if (!(element instanceof TypeElement)) return;
                    while (element != null && !homes.containsKey(element)) {
                        element = element.getEnclosingElement();
                    }
                    if (element != null) targets.add(homes.get(element));
                }
            }.scan(unit, null);
            targets.forEach(to -> System.out.println(unit.getSourceFile().getName() + "\t" + to));
        }
    }
}
