package browsertest

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/chromedp"

	"cursus/internal/testenv"
)

const transferStatus = ".transfer [role=status]"

// saveToFile presses the button, and returns what the browser downloaded.
func (b *tab) saveToFile() []byte {
	b.t.Helper()
	folder := b.t.TempDir()
	call(b, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: folder, BrowserContextID: b.profile()})
	b.click(".transfer-save")
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(20 * time.Millisecond) {
		if names, _ := filepath.Glob(filepath.Join(folder, "progression-????-??-??.json")); names != nil {
			if data, _ := os.ReadFile(names[0]); len(data) > 0 {
				return data
			}
		}
	}
	b.t.Fatal("nothing was downloaded")
	return nil
}

func (b *tab) loadFile(data []byte) {
	b.t.Helper()
	name := filepath.Join(b.t.TempDir(), "progress.json")
	b.must(os.WriteFile(name, data, 0o600))
	b.eval(query(transferStatus) + ".replaceChildren()")
	b.do(chromedp.SetUploadFiles(chromedp.CSS(".transfer input"), []string{name}))
}

func TestProgressMovesToAnotherDeviceInAFile(t *testing.T) {
	testenv.Long(t)
	b := newTab(t).withExam()
	b.open("premiers-pas/")
	b.answer(1, 1)
	b.click(".finish button")
	b.open("examen/")
	b.startExam(untimed)
	b.finishExam()
	b.open("")
	file := b.saveToFile()

	b.eval("localStorage.clear()")
	b.open("modules/")
	b.click(".finish button")
	b.open("bases/")
	before := b.eval(storage)
	for _, bad := range []string{
		"", "null", "<html>", string(file[:len(file)/2]), `{"version":1}`, `{"version":1,"lessons":{"a":null}}`,
		`{"version":1,"lessons":{},"exams":{"a":{"attempts":[{"questions":[]}]}}}`,
	} {
		b.loadFile([]byte(bad))
		b.expect(reads("Rien n’a été modifié"), "true")
	}
	b.loadFile([]byte(`{"version":2}`))
	b.expect(reads("version plus récente"), "true")
	b.eval(`confirm = (question) => !(window.asked = question); true`)
	b.loadFile([]byte(`{"version":1,"course":"other.example/","lessons":{"a":{"done":true,"urls":[],"answers":{}}}}`))
	b.expect(`window.asked?.includes("other.example/")`, "true")
	b.expect(storage, before)

	// Loading it again, as an editor on Windows may have saved it, adds nothing.
	for _, data := range []string{string(file), "\ufeff" + string(file) + "\r\n"} {
		b.loadFile([]byte(data))
		b.expect(text(transferStatus), "Fichier ajouté à votre progression. Leçons terminées : 1. Tentatives d’examen : 1.")
	}
	b.expect(doneOnMap, "bases/debut/01|bases/suite/03")
	b.expect(text(".review legend"), "1 Que fait plan ?")
	b.open("examen/")
	b.expect(text(".exam-attempts b"), "0 %")
}
