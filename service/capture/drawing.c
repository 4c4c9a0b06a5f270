#include "service/capture/drawing.h"

#include "common/base/memory.h"
#include "common/win/wide.h"
#include "service/capture/canvas.h"

#include <stdio.h>
#include <stdlib.h>
#include <wchar.h>

enum {
    PANEL_GAP = 8,
    HEADER_HEIGHT = 28,
    CAPTION_INSET = 6,
    CAPTION_BASELINE = 20,
    CAPTION_SIZE = 14,
    BACKGROUND = 0x1e1e1e,
    HEADER = 0x323232,

    OUTLINE = 2,
    NUMBER_SIZE = 12,
    NUMBER_PADDING = 3
};

/* White, and without ClearType, whose colour fringes suit one monitor only. */
static HFONT use_font(HDC dc, int size, int weight)
{
    HFONT font = CreateFontW(-size, 0, 0, 0, weight, FALSE, FALSE, FALSE, DEFAULT_CHARSET, OUT_DEFAULT_PRECIS,
                             CLIP_DEFAULT_PRECIS, ANTIALIASED_QUALITY, FF_SWISS, L"Segoe UI");
    SelectObject(dc, font);
    SetTextColor(dc, RGB(255, 255, 255));
    SetBkMode(dc, TRANSPARENT);
    return font;
}

static void finish(struct canvas *canvas, HFONT font, struct image *result)
{
    GdiFlush();
    image_set_size(result, canvas->image.width, canvas->image.height);
    image_paste(result, 0, 0, &canvas->image);
    canvas_free(canvas);
    DeleteObject(font);
}

bool drawing_composite(struct panel *panels, size_t count, struct image *composite, struct error *error)
{
    int width = -PANEL_GAP, tallest = 0;
    for (size_t i = 0; i < count; i++) {
        panels[i].x = width + PANEL_GAP;
        panels[i].y = HEADER_HEIGHT;
        width = panels[i].x + panels[i].image->width;
        tallest = max(tallest, panels[i].image->height);
    }
    struct canvas canvas = {0};
    if (!canvas_set_size(&canvas, width, tallest + HEADER_HEIGHT, error))
        return false;
    image_fill(&canvas.image, image_box(&canvas.image), BACKGROUND);
    HFONT font = use_font(canvas.dc, CAPTION_SIZE, FW_NORMAL);
    SetTextAlign(canvas.dc, TA_BASELINE);
    for (const struct panel *panel = panels; panel < panels + count; panel++) {
        RECT header = {panel->x, 0, panel->x + panel->image->width, HEADER_HEIGHT};
        wchar_t *caption = wide_from_text(panel->caption);
        image_fill(&canvas.image, box_from_rect(header), HEADER);
        image_paste(&canvas.image, panel->x, panel->y, panel->image);
        ExtTextOutW(canvas.dc, panel->x + CAPTION_INSET, CAPTION_BASELINE, ETO_CLIPPED, &header, caption,
                    (UINT)wcslen(caption), NULL);
        free(caption);
    }
    finish(&canvas, font, composite);
    return true;
}

/* Dark enough to carry white digits. Neighbours differ, so that each number plainly belongs to one box. */
static uint32_t colour_of(size_t index)
{
    static const uint32_t colours[] = {0xd0103a, 0x0050d0, 0x007a33, 0x8a1fc0, 0xb85000, 0x00707f};
    return colours[index % COUNT_OF(colours)];
}

static void outline(struct image *image, struct box box, uint32_t colour)
{
    image_fill(image, (struct box){box.x, box.y, box.width, OUTLINE}, colour);
    image_fill(image, (struct box){box.x, box.y + box.height - OUTLINE, box.width, OUTLINE}, colour);
    image_fill(image, (struct box){box.x, box.y, OUTLINE, box.height}, colour);
    image_fill(image, (struct box){box.x + box.width - OUTLINE, box.y, OUTLINE, box.height}, colour);
}

/* The top right corner, since a control's text starts at the left; further left if another number is there. */
static struct box place_tag(const struct image *image, struct box box, SIZE text, const struct box *placed,
                            size_t count)
{
    struct box tag = {0, max(0, min(box.y, image->height - text.cy)), text.cx + 2 * NUMBER_PADDING, text.cy};
    tag.x = max(0, box.x + box.width - tag.width);
    for (size_t i = 0; i < count; i++)
        if (box_intersect(tag, placed[i]).width && placed[i].x >= tag.width)
            tag.x = placed[i].x - tag.width;
    return tag;
}

bool drawing_annotate(struct image *image, const struct box *boxes, size_t count, struct error *error)
{
    struct canvas canvas = {0};
    if (!canvas_set_size(&canvas, image->width, image->height, error))
        return false;
    image_paste(&canvas.image, 0, 0, image);
    for (size_t i = 0; i < count; i++)
        outline(&canvas.image, boxes[i], colour_of(i));

    HFONT font = use_font(canvas.dc, NUMBER_SIZE, FW_BOLD);
    struct box *tags = memory_new(count + 1, sizeof *tags);
    for (size_t i = 0; i < count; i++) {
        char digits[24];
        int length = snprintf(digits, sizeof digits, "%zu", i + 1);
        SIZE text = {0};
        GetTextExtentPoint32A(canvas.dc, digits, length, &text);
        tags[i] = place_tag(image, boxes[i], text, tags, i);
        GdiFlush();
        image_fill(&canvas.image, tags[i], colour_of(i));
        TextOutA(canvas.dc, tags[i].x + NUMBER_PADDING, tags[i].y, digits, length);
    }
    free(tags);
    finish(&canvas, font, image);
    return true;
}
