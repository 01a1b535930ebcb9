from sqlglot import exp
from sqlmesh import macro


@macro()
def grainline_files(evaluator, name: str, *columns):
    """Fails a run over a file that lacks what it must have, and warns of one that lacks the rest."""
    from sqlmesh.core.console import get_console

    if evaluator.runtime_stage not in ("creating", "evaluating"):
        return None
    needs = [column.name.split(":", 1) for column in columns]
    query = evaluator.get_snapshot(name).model.render_query_or_raise()
    rows = next(part for part in query.find_all(exp.Subquery) if part.alias == "_gl_files")
    shapes = exp.select("_gl_file", "_gl_has").select("MIN(_gl_fault)").from_(rows.copy())
    found, faults = {}, []
    for file, has, fault in evaluator.engine_adapter.fetchall(shapes.group_by("1", "2")):
        found.setdefault(file, set()).update(c for c in has if c is not None)
        if fault:
            faults.append(f"{file} {fault}")
    anywhere = set().union(*found.values())
    for file, has in sorted(found.items()):
        lacks = [(need, c) for need, c in needs if c not in has and need != "optional"]
        grave = [c for need, c in lacks if need == "required" or c not in anywhere]
        if not has:
            faults.append(f"{file} has none of the columns {', '.join(c for _, c in needs)}.")
        elif grave:
            faults += [
                f'{file} has no column named "{c}". Add it, or give its name there with @Column.'
                for c in grave
            ]
        elif lacks:
            get_console().log_warning(
                f"{name}: {file} has no column {', '.join(c for _, c in lacks)}, so its rows have"
                " none. If older files may lack it, mark the component @MayBeMissing."
            )
    message = exp.Literal.string(f"{name}: " + "\n".join(faults[:20]))
    return exp.select(exp.func("ERROR", message)) if faults else None
