mod twists;
