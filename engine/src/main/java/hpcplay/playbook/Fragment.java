package hpcplay.playbook;

import java.util.List;

/** What a dynamic include adds to a running play: tasks, handlers, and roles whose variables the play now sees. */
public record Fragment(List<Item> items, List<Task> handlers, List<Role> roles) {}
