package importer

import (
	"fmt"
	"strings"
	"testing"
)

func TestAWordPressQuizIsOne(t *testing.T) {
	page := build(t, imported(t, unpack(t, fixture("wordpress"))))["etat/index.html"]
	if !strings.Contains(page, "<fieldset") || strings.Contains(page, "1-A") {
		t.Errorf("the quiz is not one, or shows its key:\n%s", page)
	}
}

func TestALinkCannotPublishTheExport(t *testing.T) {
	dir := imported(t, unpack(t, strings.Replace(fixture("wordpress"), "Bienvenue.", `<a href="/export.xml">a</a> <a href="/wp-content/uploads/export.xml">b</a>`, 1)))
	if got := string(pack(dir)); strings.Contains(got, "wxr_version") {
		t.Error("the export was copied")
	}
}

// A public post names by their ids a private attachment, and one of a private post. WordPress showed neither.
func TestAttachmentsThatWereNotPublic(t *testing.T) {
	item := func(id int, kind, status string, parent int, body, file string) string {
		return fmt.Sprintf(`<item><link>https://old.example/p%d/</link><post_id>%[1]d</post_id><post_type>%s</post_type><status>%s</status><post_parent>%d</post_parent>
			<encoded xmlns="content"><![CDATA[%s]]></encoded><attachment_url>https://old.example/wp-content/uploads/%s</attachment_url></item>`, id, kind, status, parent, body, file)
	}
	files := build(t, imported(t, unpack(t, `-- export.xml --
<rss xmlns:wp="http://wordpress.org/export/1.2/"><channel><link>https://old.example</link><wxr_version>1.2</wxr_version>`+
		item(1, "post", "publish", 0, `[gallery] <a href="/?attachment_id=4">Answers</a>`, "")+
		item(2, "post", "private", 0, "", "")+
		item(3, "attachment", "private", 1, "", "hushed.svg")+
		item(4, "attachment", "inherit", 2, "", "hushed.txt")+
		item(5, "attachment", "inherit", 1, "", "shown.svg")+`</channel></rss>
-- uploads/hushed.svg --
-- uploads/hushed.txt --
-- uploads/shown.svg --
`)))
	if _, published := files["wp-content/uploads/shown.svg"]; !published {
		t.Error("the gallery lacks its public image")
	}
	checkHushed(t, files)
}
