mod inspecting;
