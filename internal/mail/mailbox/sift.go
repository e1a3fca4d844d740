package mailbox

import (
	"fmt"
	"slices"
	"strings"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-message"

	"ldb/internal/base/plain"
)

// No server's search sees through every encoding, so text is searched here. But
// most of a mailbox is attachments, which its structure lets us leave behind.
// Sifting only decides what to download: on any doubt, that is the whole message.

const (
	// probeCost is about what a probe takes beyond its text.
	probeCost = 600
	// peekSize is enough of an unlabelled attachment to tell text from anything else.
	peekSize = 200
	// hidingRoom is less than the smallest packet.
	hidingRoom = 400
)

// The fields that can show a guest's reply or a bounce.
var telltaleFields = []string{"Subject", "From", "Return-Path", "References", "In-Reply-To"}

// A probe is the parts of one message that could show it to be of interest.
type probe struct {
	sections []*imap.FetchItemBodySection
	headers  []message.Header // of each section that is a part
	bytes    int64            // that they will take
	extent   int64            // of the body, as far as the structure explains it
	doubtful bool
}

func newProbe(structure imap.BodyStructure) *probe {
	p := &probe{}
	p.add(&imap.FetchItemBodySection{Specifier: imap.PartSpecifierHeader, HeaderFields: telltaleFields},
		message.Header{})
	structure.Walk(func(path []int, part imap.BodyStructure) bool {
		switch part := part.(type) {
		case *imap.BodyStructureSinglePart:
			p.addPart(slices.Clone(path), part)
		case *imap.BodyStructureMultiPart:
			p.addFrame(part, len(path) > 0)
		}
		return true
	})
	if _, framed := structure.(*imap.BodyStructureMultiPart); framed {
		// Anything this far on stands outside the parts, or the structure is wrong.
		p.add(&imap.FetchItemBodySection{Specifier: imap.PartSpecifierText,
			Partial: &imap.SectionPartial{Offset: p.extent + hidingRoom, Size: 1}}, message.Header{})
	}
	return p
}

func (p *probe) add(section *imap.FetchItemBodySection, h message.Header) {
	section.Peek = true
	p.sections, p.headers = append(p.sections, section), append(p.headers, h)
}

func (p *probe) addFrame(frame *imap.BodyStructureMultiPart, nested bool) {
	if frame.Extended == nil || strings.EqualFold(frame.Subtype, "report") {
		p.doubtful = true
		return
	}
	p.extent += int64((len(frame.Children) + 1) * len("\r\n--"+frame.Extended.Params["boundary"]+"\r\n"))
	if nested {
		p.extent += fieldSize("Content-Type", frame.MediaType(), frame.Extended.Params)
	}
}

func (p *probe) addPart(path []int, part *imap.BodyStructureSinglePart) {
	var h message.Header
	h.SetContentType(part.MediaType(), map[string]string{"name": part.Filename()})
	h.Set("Content-Transfer-Encoding", part.Encoding)
	p.extent += int64(part.Size) + headerSize(part)
	switch kind := part.MediaType(); {
	case strings.HasPrefix(kind, "text/") || strings.HasPrefix(kind, "message/") || isTNEF(kind, h):
		p.add(&imap.FetchItemBodySection{Part: path}, h)
		p.bytes += int64(part.Size)
	case mayHoldText(kind, h) || !strings.EqualFold(part.Encoding, "base64"):
		p.add(&imap.FetchItemBodySection{Part: path, Partial: &imap.SectionPartial{Size: peekSize}}, h)
	}
}

// headerSize estimates the header of a part, erring low.
func headerSize(part *imap.BodyStructureSinglePart) int64 {
	size := fieldSize("Content-Type", part.MediaType(), part.Params) + fieldSize("Content-ID", part.ID, nil) +
		fieldSize("Content-Description", part.Description, nil)
	if !strings.EqualFold(part.Encoding, "7bit") {
		size += fieldSize("Content-Transfer-Encoding", part.Encoding, nil)
	}
	if d := part.Disposition(); d != nil {
		size += fieldSize("Content-Disposition", d.Value, d.Params)
	}
	return size
}

func fieldSize(name, value string, params map[string]string) int64 {
	if value == "" {
		return 0
	}
	size := len(name + ": " + value + "\r\n")
	for key, value := range params {
		size += len(fmt.Sprintf("; %s=%q", key, value))
	}
	return int64(size)
}

// sift returns those of some messages that are worth downloading, and reports the overlarge.
func (v *visit) sift(s fetcher, uids []imap.UID) (wanted []imap.UID, err error) {
	outline := imap.FetchOptions{RFC822Size: true}
	if wantsAll := v.Marked != nil && v.Marked(nil); !v.wary && !wantsAll {
		outline.BodyStructure = &imap.FetchItemBodyStructure{Extended: true}
	}
	outlines, err := s.answers(s.ask(outline, uids...))
	if err != nil {
		return nil, err
	}
	probes, requests := map[imap.UID]*probe{}, map[imap.UID]*request{}
	for _, uid := range uids {
		if a := outlines[uid]; a != nil && a.BodyStructure != nil {
			p := newProbe(a.BodyStructure)
			if !p.doubtful && len(p.sections) < fetchBatch && p.bytes+probeCost < a.RFC822Size && p.bytes < MaxSize {
				probes[uid], requests[uid] = p, s.ask(imap.FetchOptions{BodySection: p.sections}, uid)
			}
		}
	}
	for _, uid := range uids {
		if requests[uid] != nil {
			given, err := s.answers(requests[uid])
			if err != nil {
				return nil, err
			}
			if given[uid] != nil && v.dull(probes[uid], given[uid]) {
				v.Visit(Message{Where: v.where(uid)})
				continue
			}
		}
		if a := outlines[uid]; a != nil && a.RFC822Size > MaxSize {
			v.Visit(Message{Where: v.where(uid), Err: ErrTooLarge})
			continue
		}
		wanted = append(wanted, uid)
	}
	return wanted, nil
}

// dull reports whether the answer to a probe shows that its message holds nothing for us.
func (r *Reader) dull(p *probe, a *answer) bool {
	w := walk{Reader: r}
	for i, section := range p.sections {
		data := a.FindBodySection(section)
		switch {
		case section.Specifier == imap.PartSpecifierText:
			if len(data) > 0 {
				return false
			}
		case data == nil:
			return false
		case section.Specifier == imap.PartSpecifierHeader:
			h, _ := w.split(data)
			if fromMailSystem(h) || r.Marked != nil && r.Marked(subjectOf(h)) {
				return false
			}
		case section.Partial != nil:
			if !plainlyBinary(w.decode(p.headers[i], data)) {
				return false
			}
		default:
			w.entity(p.headers[i], data, 0)
			w.keep(data)
		}
	}
	return len(w.Texts) == 0 && !w.marked && w.Err == nil
}

// plainlyBinary is isBinary for a start too short to be sure of holding a zero.
func plainlyBinary(start []byte) bool {
	controls := 0
	for _, c := range start {
		if c < '\t' || c > '\r' && c < ' ' && c != '\x1b' {
			controls++
		}
	}
	return !plain.IsUTF16(start) && (controls > 2 || strings.HasPrefix(string(start), "%PDF-"))
}
