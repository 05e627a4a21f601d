#include "shim.h"

static_assert(sizeof(Vertex) == sizeof(ImDrawVert));

static ReedGui *gui_of(ImGuiContext *context) {
    return static_cast<ReedGui *>(context->IO.UserData);
}

static void connect_desktop(ImGuiPlatformIO &platform) {
    platform.Platform_GetClipboardTextFn = [](ImGuiContext *context) -> const char * {
        ReedGui *gui = gui_of(context);
        reed_free(gui->clipboard);
        return gui->clipboard = reed_clipboard_get();
    };
    platform.Platform_SetClipboardTextFn = [](ImGuiContext *, const char *text) {
        reed_clipboard_set(text);
    };
    platform.Platform_SetImeDataFn = [](ImGuiContext *context, ImGuiViewport *,
                                        ImGuiPlatformImeData *data) {
        ReedGui *gui = gui_of(context);
        reed_window_set_caret(gui->window, data->InputPos.x * gui->scale,
                              data->InputPos.y * gui->scale, data->InputLineHeight * gui->scale);
    };
}

bool imgui_create(ReedGui *gui) {
    IMGUI_CHECKVERSION();
    gui->context = ImGui::CreateContext();
    ImGui::SetCurrentContext(gui->context);

    ImGuiIO &io = ImGui::GetIO();
    io.UserData = gui;
    io.IniFilename = io.LogFilename = nullptr;
    io.BackendFlags = ImGuiBackendFlags_RendererHasTextures |
                      ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_HasMouseCursors;
    io.ConfigInputTrickleEventQueue = false;
    io.ConfigInputTextCursorBlink = false;
    io.ConfigDebugHighlightIdConflicts = false;
    io.ConfigErrorRecoveryEnableDebugLog = false;
    io.MouseDoubleClickTime = 0.4f;

    // Keys repeat when the desktop says so, which it does even while the editor sleeps.
    io.KeyRepeatDelay = FLT_MAX;
    gui->context->ConfigNavWindowingKeyNext = gui->context->ConfigNavWindowingKeyPrev = 0;

    // A panel that leaves something open is mended and reported; its user's edits matter more.
    gui->context->ErrorCallback = [](ImGuiContext *, void *, const char *message) {
        reed_log(REED_LOG_ERROR, "gui", "%s", message);
    };

    connect_desktop(ImGui::GetPlatformIO());
    imgui_apply_theme();
    return imgui_add_fonts(gui);
}

void imgui_destroy(ReedGui *gui) {
    if (!gui->context) {
        return;
    }

    for (ImTextureData *texture : gui->context->PlatformIO.Textures) {
        reed_texture_destroy(gui->gpu, texture_of(texture->TexID));
    }
    ImGui::DestroyContext(gui->context);
}

/// Only the keys that edit text.
static ImGuiKey native_key(uint32_t key) {
    if (key >= KEY_A && key <= KEY_Z) {
        return static_cast<ImGuiKey>(ImGuiKey_A + (key - KEY_A));
    }

    static const struct {
        const char *name;
        ImGuiKey key;
    } keys[] = {
        {"Tab", ImGuiKey_Tab},           {"Left", ImGuiKey_LeftArrow},
        {"Right", ImGuiKey_RightArrow},  {"Up", ImGuiKey_UpArrow},
        {"Down", ImGuiKey_DownArrow},    {"PageUp", ImGuiKey_PageUp},
        {"PageDown", ImGuiKey_PageDown}, {"Home", ImGuiKey_Home},
        {"End", ImGuiKey_End},           {"Insert", ImGuiKey_Insert},
        {"Delete", ImGuiKey_Delete},     {"Backspace", ImGuiKey_Backspace},
        {"Return", ImGuiKey_Enter},      {"Keypad Enter", ImGuiKey_KeypadEnter},
        {"Escape", ImGuiKey_Escape},
    };
    for (const auto &known : keys) {
        if (strcmp(known.name, reed_key_name(key)) == 0) {
            return known.key;
        }
    }
    return ImGuiKey_None;
}

/// Dear ImGui sees each press or repeat as a tap, which the next frame ends.
static void add_key(ReedGui *gui, const ReedEvent *event) {
    ImGuiKey key = native_key(key_meaning(event));
    if (event->down && key != ImGuiKey_None && (gui->is_typing || !gui->were_keys_claimed)) {
        gui->context->IO.AddKeyEvent(key, true);
        gui->tapped_key = key;
    }
}

static int native_button(uint32_t button) {
    return button == REED_MOUSE_MIDDLE  ? ImGuiMouseButton_Middle
           : button == REED_MOUSE_RIGHT ? ImGuiMouseButton_Right
                                        : static_cast<int>(button);
}

void imgui_add_event(ReedGui *gui, const ReedEvent *event) {
    ImGuiIO &io = gui->context->IO;
    if (event->kind == REED_EVENT_KEY || event->kind == REED_EVENT_KEY_REPEAT) {
        add_key(gui, event);
    } else if (event->kind == REED_EVENT_TEXT) {
        io.AddInputCharacter(event->code);
    } else if (event->kind == REED_EVENT_MOUSE_WHEEL && !gui->is_captured) {
        io.AddMouseWheelEvent(-event->x, event->y);
    }
}

void imgui_begin_frame(ReedGui *gui, double seconds) {
    ImGui::SetCurrentContext(gui->context);
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = native(gui->size);
    io.DisplayFramebufferScale = {gui->scale, gui->scale};
    io.DeltaTime = ImMax(static_cast<float>(seconds), 1e-5f);

    ReedGuiInput &input = gui->input;
    io.AddMousePosEvent(input.pointer.x, input.pointer.y);
    io.AddKeyEvent(ImGuiMod_Ctrl, input.control);
    io.AddKeyEvent(ImGuiMod_Shift, input.shift);
    io.AddKeyEvent(ImGuiMod_Alt, input.alt);
    for (uint32_t i = 0; i < REED_MOUSE_BUTTON_COUNT; i++) {
        // A captured pointer presses nothing, but what it was holding can be let go.
        bool may_be_down = !gui->is_captured || io.MouseDown[native_button(i)];
        io.AddMouseButtonEvent(native_button(i), input.buttons[i].is_down && may_be_down);
    }

    ImGui::NewFrame();
    ImGui::PushFont(gui->fonts[REED_GUI_FONT_BODY], 0);
    input.is_typing = gui->is_typing;
    for (uint32_t i = 0; i < REED_MOUSE_BUTTON_COUNT; i++) {
        input.buttons[i].was_double_clicked = io.MouseDoubleClicked[native_button(i)];
    }

    if (gui->tapped_key) {
        io.AddKeyEvent(static_cast<ImGuiKey>(gui->tapped_key), false);
        gui->tapped_key = 0;
    }
}

static void update_texture(ReedGpu *gpu, ImTextureData *texture) {
    if (texture->Status == ImTextureStatus_WantCreate) {
        ReedTextureDesc desc = {"gui atlas", static_cast<uint32_t>(texture->Width),
                                static_cast<uint32_t>(texture->Height), REED_FORMAT_RGBA8};
        texture->SetTexID(texture_id(reed_texture_create(gpu, &desc)));
    }

    if (texture->Status == ImTextureStatus_WantDestroy) {
        reed_texture_destroy(gpu, texture_of(texture->TexID));
        texture->SetTexID(ImTextureID_Invalid);
        texture->SetStatus(ImTextureStatus_Destroyed);
    } else if (texture->Status != ImTextureStatus_OK &&
               texture->Status != ImTextureStatus_Destroyed) {
        reed_texture_write(gpu, texture_of(texture->TexID), 0, texture->GetPixels());
        texture->SetStatus(ImTextureStatus_OK);
    }
}

void imgui_end_frame(ReedGui *gui) {
    ImGuiContext &context = *gui->context;
    ImGui::PopFont();

    // A fade would keep the editor awake.
    context.DimBgRatio = dialog_is_open() ? 1 : 0;
    ImGui::Render();
    for (ImTextureData *texture : context.PlatformIO.Textures) {
        update_texture(gui->gpu, texture);
    }

    if (ImGui::GetMouseCursor() == ImGuiMouseCursor_TextInput) {
        gui->frame.cursor = REED_CURSOR_TEXT;
    } else if (ImGui::GetMouseCursor() == ImGuiMouseCursor_ResizeEW) {
        gui->frame.cursor = REED_CURSOR_RESIZE_ACROSS;
    }

    gui->is_typing = context.ActiveId != 0 && context.ActiveId == context.InputTextState.ID &&
                     context.PlatformImeData.WantTextInput;
}

static void flatten_list(Picture *picture, const ImDrawList *list) {
    uint32_t first_vertex = picture->vertices.count;
    REED_ARRAY_APPEND(&picture->vertices, list->VtxBuffer.Data,
                      static_cast<size_t>(list->VtxBuffer.Size));
    REED_ARRAY_RESERVE(&picture->indices,
                       picture->indices.count + static_cast<size_t>(list->IdxBuffer.Size));

    for (const ImDrawCmd &command : list->CmdBuffer) {
        if (command.ElemCount == 0) {
            continue;
        }

        Batch batch = {from_native(ImRect(command.ClipRect)), texture_of(command.GetTexID()),
                       picture->indices.count, command.ElemCount};
        REED_ARRAY_PUSH(&picture->batches, batch);
        for (uint32_t i = 0; i < command.ElemCount; i++) {
            picture->indices.items[picture->indices.count++] =
                first_vertex + command.VtxOffset + list->IdxBuffer.Data[command.IdxOffset + i];
        }
    }
}

void imgui_flatten(ReedGui *gui) {
    Picture *picture = &gui->picture;
    picture->vertices.count = picture->indices.count = picture->batches.count = 0;
    for (const ImDrawList *list : ImGui::GetDrawData()->CmdLists) {
        flatten_list(picture, list);
    }

    ImVec2 white = ImGui::GetIO().Fonts->TexUvWhitePixel;
    picture->white = {white.x, white.y};
}
